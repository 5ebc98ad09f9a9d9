from . import options


def add_commands(add: options.AddCommand) -> None: ...
