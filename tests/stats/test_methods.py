import random
import subprocess
import sys

import pytest
from pytest import approx  # noqa: PT013

from designlab.stats import methods

SLEEP_1 = (0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2)
SLEEP_2 = (1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4)


@pytest.mark.parametrize(
    ("rate", "interval"),
    [
        ((81, 263), (0.2553, 0.3662)),
        ((15, 148), (0.0624, 0.1605)),
        ((0, 20), (0, 0.1611)),
        ((1, 29), (0.0061, 0.1718)),
    ],
)
def test_wilson_gives_the_published_intervals(rate, interval):
    assert methods.wilson(*rate)[1:] == approx(interval, abs=5e-5)


@pytest.mark.parametrize(
    ("after", "before", "interval"),
    [
        ((56, 70), (48, 80), (0.0524, 0.3339)),
        ((9, 10), (3, 10), (0.1705, 0.8090)),
        ((5, 56), (0, 29), (-0.0381, 0.1926)),
        ((10, 10), (0, 20), (0.6791, 1)),
    ],
)
def test_newcombe_gives_the_published_intervals(after, before, interval):
    change = methods.newcombe(methods.wilson(*before), methods.wilson(*after))
    assert change[1:] == approx(interval, abs=5e-5)


def test_t_tests_agree_with_r_on_its_sleep_data():
    welch = methods.welch(SLEEP_2, SLEEP_1)
    assert welch.p == approx(0.07939, abs=5e-6)
    assert welch.estimate[1:] == approx((-3.3655, 0.2055), abs=5e-5)
    assert methods.pooled(SLEEP_2, SLEEP_1).p == approx(0.07919, abs=5e-6)


def test_the_more_cautious_t_test_is_kept():
    tight, loose = (3.0, 3.1, 3.2), (1, 2, 3, 4, 5, 5, 4, 4, 5, 5)
    assert methods.mean_difference(tight, loose) == methods.pooled(tight, loose)
    assert methods.mean_difference(SLEEP_2, SLEEP_1) == methods.welch(SLEEP_2, SLEEP_1)


def test_fisher_needs_four_a_side_to_be_sure():
    assert methods.fisher(3, 3, 0, 3) == approx(0.1)
    assert methods.fisher(4, 4, 0, 4) == approx(0.0286, abs=5e-5)


def test_holm_keeps_the_order_given():
    assert methods.holm([0.01, 0.04, 0.03, 0.005]) == approx([0.03, 0.06, 0.06, 0.02])


def test_every_method_agrees_with_scipy_stats():
    from scipy import stats

    rng = random.Random(1)
    for _ in range(40):
        a, b = ([rng.gauss(3, sd) for _ in range(rng.randint(3, 12))] for sd in (0.4, 1))
        for ours, equal_var in ((methods.welch(a, b), False), (methods.pooled(a, b), True)):
            theirs = stats.ttest_ind(b, a, equal_var=equal_var)
            assert ours.p == approx(theirs.pvalue)
            assert ours.estimate[1:] == approx(tuple(theirs.confidence_interval()))
            strict = (methods.pooled if equal_var else methods.welch)(a, b, 0.007)
            assert strict.estimate[1:] == approx(tuple(theirs.confidence_interval(0.993)))
        one_mean = stats.ttest_1samp(a, 0).confidence_interval()
        assert methods.mean_interval(a)[1:] == approx(tuple(one_mean))

        hits_a, hits_b = rng.randint(0, len(a)), rng.randint(0, len(b))
        exact = stats.fisher_exact([[hits_a, len(a) - hits_a], [hits_b, len(b) - hits_b]])
        assert methods.fisher(hits_a, len(a), hits_b, len(b)) == approx(exact.pvalue)
        wilson = stats.binomtest(hits_a, len(a)).proportion_ci(method="wilson")
        assert methods.wilson(hits_a, len(a))[1:] == approx(tuple(wilson))


def test_importing_the_statistics_loads_neither_scipy_nor_numpy():
    program = (
        "import sys, designlab.stats.comparisons, designlab.stats.seats, designlab.stats.charts;"
        "print([name for name in ('scipy', 'numpy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
