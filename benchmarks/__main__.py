"""Runs every benchmark: `python -m benchmarks`. Each also runs alone, as `python -m benchmarks.pages`."""

from benchmarks import api, engine, hall, pages, site, soak

for benchmark in (engine, api, pages, site, hall, soak):
    benchmark.main()
