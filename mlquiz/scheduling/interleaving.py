"""Orders questions so that consecutive ones have different topics."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import batched
from random import Random

from mlquiz.bank.metadata import QuestionMetadata


def interleave_topics(
    questions: Iterable[QuestionMetadata], rng: Random
) -> Iterator[QuestionMetadata]:
    """Yield a random question from each topic in turn, until all have been yielded."""
    by_topic: defaultdict[str, list[QuestionMetadata]] = defaultdict(list)
    for question in questions:
        by_topic[question.topic].append(question)
    groups = [by_topic[topic] for topic in _shuffle_topics(by_topic, rng)]
    while groups:
        for group in groups:
            index = rng.randrange(len(group))
            group[index], group[-1] = group[-1], group[index]
            yield group.pop()
        groups = [group for group in groups if group]


def interleave_batches(
    ranked: Iterable[QuestionMetadata], batch_size: int, rng: Random
) -> Iterator[QuestionMetadata]:
    """Interleave within each batch, so that rank still decides which questions a session gets."""
    for batch in batched(ranked, batch_size, strict=False):
        yield from interleave_topics(batch, rng)


def _shuffle_topics(topics: Iterable[str], rng: Random) -> list[str]:
    """Return a random order that visits every root topic (`rl` of `rl/td`) before repeating one."""
    names = sorted(topics)
    rng.shuffle(names)
    visit_counts: defaultdict[str, int] = defaultdict(int)
    rounds = {}
    for name in names:
        root = name.partition("/")[0]
        visit_counts[root] += 1
        rounds[name] = visit_counts[root]
    return sorted(names, key=rounds.__getitem__)
