"""plotly.js cut down to flat charts: a quarter of its size, so a browser starts it much sooner.

The plotly package ships only the whole library. That is a row of modules, each wrapped in a function
that runs when it is first called. So a module that nothing calls can be left out. The rest stay as they are.
"""

import re

TRACES = {"contour"}  # scatter traces are part of its core

_WRAPPER = re.compile(r"var ([\w$]+)=\([\w,]+\)=>\(\)=>")
_BODY = r"\(\(?[\w$,]*\)?=>\{"
_REGISTERED = re.compile(r"\.register\(\[([^\]]*)\]\)")
_CALLED = re.compile(r"(?<![\w$.])([\w$]+)\(\)")
_TRACE = re.compile(r'moduleType:"trace",name:"(\w+)"')


def flat_only(whole: str) -> str:
    wrappers = _WRAPPER.finditer(whole)
    es_module, common_js = re.escape(next(wrappers)[1]), re.escape(next(wrappers)[1])
    # An ES module has no clear beginning, so it stays with the module before it.
    preamble, *modules, entry = re.split(rf"(?=var [\w$]+={common_js}{_BODY})", whole)
    defined = re.compile(rf"[ ,]([\w$]+)=(?:{es_module}|{common_js}){_BODY}")
    home = {name: position for position, module in enumerate(modules) for name in defined.findall(module)}

    def needed_by(code: str, needed: set[int]) -> set[int]:
        for name in _CALLED.findall(code):
            if name in home and home[name] not in needed:
                needed.add(home[name])
                needed_by(modules[home[name]], needed)
        return needed

    def trace_of(call: str) -> str:
        """A registered module hands on the trace's own, which it calls first."""
        module = modules[home[call.removesuffix("()")]]
        return "".join(_TRACE.findall(modules[home[_CALLED.findall(module)[0]]]))

    wanted = [call for call in _REGISTERED.findall(entry)[0].split(",") if trace_of(call) in TRACES]
    entry = _REGISTERED.sub(f".register([{','.join(wanted)}])", entry)
    return "".join([preamble, *(modules[position] for position in sorted(needed_by(entry, set()))), entry])
