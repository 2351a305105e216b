"""Grades source code with a judge, and describes the test results as blocks."""

from fractions import Fraction

from mlquiz.content.blocks import Block, DetailList, Mistake, MistakeList, PlainText, Tone
from mlquiz.content.wording import pluralize_count
from mlquiz.execution.judging.results import MutantCounts, TestResult
from mlquiz.interactions.base import Grade, GradingContext
lazy from mlquiz.execution.judging.judge import Judge


def grade_source(judge: Judge | None, source: str, context: GradingContext) -> Grade:
    """All or nothing: every test must pass."""
    assert judge and context.executor, "grading source code needs a judge and an executor"
    results = judge.run_tests(context.executor, source)
    feedback = tuple(result.feedback for result in results if result.feedback)
    return Grade(Fraction(all(result.passed for result in results)), feedback, results)


def build_test_blocks(grade: Grade, mutants: MutantCounts | None) -> tuple[Block, ...]:
    """List every test, and describe the first failure in full."""
    results = grade.test_results
    if not results:
        return ()
    failure = next((result for result in results if not result.passed), None)
    if failure is None:
        return _list_tests(results), PlainText(((describe_judge(mutants), Tone.PLAIN),))
    blocks: list[Block] = [_list_tests(results)]
    if failure.details:
        title = f"In the test '{failure.name}'" if len(results) > 1 else ""
        blocks.append(DetailList(failure.details, title))
    if grade.feedback:
        blocks.append(MistakeList(tuple(map(Mistake, grade.feedback))))
    return tuple(blocks)


def _list_tests(results: tuple[TestResult, ...]) -> PlainText:
    """A message that several tests share, such as a syntax error, is shown once."""
    spans, seen_messages = [], {""}
    for result in results:
        spans.append(("✓ ", Tone.SUCCESS) if result.passed else ("✗ ", Tone.FAILURE))
        message = "" if result.message in seen_messages else f": {result.message}"
        spans += [(result.name, Tone.STRONG), (message, Tone.PLAIN), ("\n", Tone.PLAIN)]
        seen_messages.add(result.message)
    return PlainText(tuple(spans[:-1]))


def describe_judge(mutants: MutantCounts | None) -> str:
    """Say what a pass shows. It never claims more than the mutation test supports."""
    if mutants is None or not mutants.killed + mutants.survived:
        return "This says only that the question's check passed: it has not been mutation-tested."
    total = pluralize_count(mutants.killed + mutants.survived, "mutant")
    caught = f"{mutants.killed} of {total} (small wrong edits of the reference)"
    if mutants.survived:
        return f"This says only that the question's check passed: it rejects just {caught}."
    return f"These tests reject {caught}, which is good evidence but no proof."
