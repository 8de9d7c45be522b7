"""Runs every benchmark: `python -m benchmarks`. Each also runs alone, as `python -m benchmarks.pages`."""

from benchmarks import api, engine, hall, pages, soak

for benchmark in (engine, api, pages, hall, soak):
    benchmark.main()
