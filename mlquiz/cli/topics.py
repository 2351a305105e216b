"""`mlquiz topics`."""

import shutil
from collections import Counter

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.output import print_message
from mlquiz.cli.selection import Banks, Difficulties, Tags, Topics, Types, select_questions

app = create_app()


@app.command(epilog=format_examples("topics", "topics --type code_bug"))
def topics(
    bank: Banks = None,
    topic: Topics = None,
    question_type: Types = None,
    tag: Tags = None,
    difficulty: Difficulties = None,
) -> None:
    """List the topics. A question counts as checked if its key is computed or tested."""
    catalog, questions = select_questions(bank, topic, question_type, tag, difficulty)
    question_counts = Counter(question.topic for question in questions)
    checked_counts = Counter(
        question.topic for question in questions if question.evidence in ("computed", "tested")
    )
    first_questions = {question.topic: question for question in reversed(questions)}
    rows = [("Topic", "Questions", "Checked", "")]
    rows += [
        (
            name,
            f"{question_counts[name]:,}",
            f"{checked_counts[name]:,}",
            catalog.get_title(first_questions[name]),
        )
        for name in sorted(question_counts)
    ]
    rows.append(("All", f"{question_counts.total():,}", f"{checked_counts.total():,}", ""))
    topic_width = max(len(row[0]) for row in rows)
    title_width = shutil.get_terminal_size((200, 24)).columns - topic_width - 22
    lines = []
    for name, question_count, checked_count, title in rows:
        title = " ".join(title.split()) if title_width >= 12 else ""
        title = title if len(title) <= max(title_width, 0) else f"{title[: title_width - 3]}..."
        lines.append(
            f"{name:{topic_width}}  {question_count:>9}  {checked_count:>7}  {title}".rstrip()
        )
    print_message("\n".join(lines))
