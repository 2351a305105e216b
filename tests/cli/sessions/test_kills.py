from benchmarks.kills import run_kills


def test_kills_at_random_moments_lose_no_acknowledged_answer():
    acknowledged, lost = run_kills(kills=4, seed=1)
    assert acknowledged > 0 and lost == 0
