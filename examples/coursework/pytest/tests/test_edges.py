import pytest
from stats import mean, median


@pytest.mark.parametrize("function", [mean, median], ids=["mean", "median"])
def test_empty(function):
    with pytest.raises(ValueError):
        function([])


def test_argument_is_kept():
    values = [2, 1]
    median(values)
    assert values == [2, 1]
