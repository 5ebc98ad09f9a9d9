"""Pages to print: the student's and the answer key, as Word, PDF or Markdown."""

from .pages import KINDS, answer_key, page_count, student_page

__all__ = ["KINDS", "answer_key", "page_count", "student_page"]
