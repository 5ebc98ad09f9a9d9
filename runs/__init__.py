"""The run folder's format."""


class RunError(Exception):
    """A run, or its folder, cannot be used."""
