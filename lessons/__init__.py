"""Lessons: their types, their files, and the problems on a worksheet."""

from .documents import SUFFIXES, Document, read_document, read_key
from .edits import add_note, remove_block
from .files import LessonError, read_text
from .keys import key_entries
from .loading import examples, full_text, load_lesson
from .models import Item, Lesson, Persona
from .sheet import Block, Problem, Sheet, Whole, for_model, parse, whole_problems
from .tables import PostTest, read_items, write_items

__all__ = [
    "SUFFIXES",
    "Block",
    "Document",
    "Item",
    "Lesson",
    "LessonError",
    "Persona",
    "PostTest",
    "Problem",
    "Sheet",
    "Whole",
    "add_note",
    "examples",
    "for_model",
    "full_text",
    "key_entries",
    "load_lesson",
    "parse",
    "read_document",
    "read_items",
    "read_key",
    "read_text",
    "remove_block",
    "whole_problems",
    "write_items",
]
