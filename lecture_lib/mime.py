"""The MIME types of the outputs that the command reads."""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
# What `describe()` returns. Only a kernel that the command has prepared displays it, and no file keeps it.
DESCRIPTION = "application/vnd.svm-lecture.description+json"

Description = dict[str, Any]  # plain JSON, whose "kind" says what it describes, such as "quiz" or "panel"
