"""The `tamp-sampler` command."""
