"""Read text and YAML files, turning every failure into one line that a teacher can act on."""

import os
from pathlib import Path
from typing import Any

import yaml

DATA = Path(__file__).parent.parent / "data"
MAX_BYTES = 1_000_000
MAX_YAML_DEPTH = 20


class LessonError(Exception):
    """Bad input. The message is one line: the file, the cause and what to do next."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.splitlines()))


def read_bytes(path: str | Path, limit: int = MAX_BYTES) -> bytes:
    """The contents of a file of at most `limit` bytes."""
    if os.path.isdir(path):
        raise LessonError(f"{path}: this is a folder; name a file inside it.")
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise LessonError(f"{path}: no such file; check the name and the folder.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise LessonError(f"{path}: cannot be read ({cause}); check the name and its permissions.") from None
    if len(data) > limit:
        raise LessonError(f"{path}: larger than the limit of {limit:,} bytes; split it into smaller files.")
    return data


def read_text(path: str | Path, limit: int = MAX_BYTES) -> str:
    """A UTF-8 file's text, without a byte-order mark and with LF newlines. It may be empty."""
    try:
        text = read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise LessonError(f"{path}: not UTF-8 text; save it again with the encoding UTF-8.")
    return with_lf(text)


def with_lf(text: str) -> str:
    """The text with every kind of newline as LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_yaml(path: Path) -> Any:
    """A YAML file as dicts, lists and strings: YAML's own types would turn 0.50, no and 1:30 into 0.5, False and 90."""
    text = read_text(path)

    def plain(node: Any, depth: int, field: str = "") -> Any:
        where = f"{path}, line {node.start_mark.line + 1}"
        if isinstance(node, yaml.ScalarNode):
            return node.value
        if node.flow_style and field in ("question", "answer", "solution"):  # A set or an interval, not a collection.
            return text[node.start_mark.index : node.end_mark.index]
        if depth > MAX_YAML_DEPTH:
            raise LessonError(f"{where}: nested more than {MAX_YAML_DEPTH} deep; check the brackets and indentation.")
        if node not in done:  # An alias is built once, however often it is used.
            if isinstance(node, yaml.SequenceNode):
                done[node] = [plain(child, depth + 1) for child in node.value]
            else:
                done[node] = mapping(node, depth)
        return done[node]

    def mapping(node: yaml.MappingNode, depth: int) -> dict[str, Any]:
        result: dict[str, Any] = {}
        for key, value in node.value:
            where = f"{path}, line {key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                raise LessonError(f"{where}: brackets stand where a key should be; put the text in quotes.")
            if key.value in result:
                raise LessonError(f"{where}: the key '{key.value}' appears twice; keep one.")
            result[key.value] = plain(value, depth + 1, key.value)
        return result

    done: dict[yaml.Node, Any] = {}
    try:
        root = yaml.compose(text, Loader=yaml.BaseLoader)
    except RecursionError:
        raise LessonError(f"{path}: nested more than {MAX_YAML_DEPTH} deep; check the brackets.") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}, line {mark.line + 1}" if mark else path
        cause = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise LessonError(
            f"{where}: not valid YAML ({cause}); indent with spaces, and quote text that contains ': '."
        ) from None
    return None if root is None else plain(root, 0)
