from designlab.stats.samples import CountedPlay, Observation, Sample


def sample(label, *sittings, players=4):
    """Each sitting is one playtest: a value, a list of values, or values by tester."""
    observations = []
    for index, values in enumerate(sittings):
        play = CountedPlay((label, index), (label, index), players)
        if isinstance(values, dict):
            observations += [Observation(play, value, tester) for tester, value in values.items()]
        else:
            listed = values if isinstance(values, list) else [values]
            observations += [Observation(play, value) for value in listed]
    return Sample(label, tuple(observations))
