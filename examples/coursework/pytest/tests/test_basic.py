import pytest
from stats import mean, median


def test_mean():
    assert mean([1, 2, 6]) == 3


@pytest.mark.parametrize(("values", "middle"), [([3, 1, 2], 2), ([4, 1, 3, 2], 2.5)], ids=["odd", "even"])
def test_median(values, middle):
    assert median(values) == middle
