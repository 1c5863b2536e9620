from prices import total


def test_total():
    assert total([150, 250]) == 400
