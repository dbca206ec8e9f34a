from benchmarks.crashes import kill_repeatedly


def test_every_acknowledged_step_survives_sigkill(tmp_path):
    """The benchmark does the same 200 times."""
    outcome = kill_repeatedly(tmp_path, kills=8)
    assert (outcome.kills, outcome.faults) == (8, [])
    assert outcome.acknowledged > 0
