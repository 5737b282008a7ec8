"""hexlex beside its peers. `make bench` runs this; docs/performance.md has the figures."""
