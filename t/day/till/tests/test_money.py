import unittest

from till.money import show


class Money(unittest.TestCase):
    def test_show(self):
        self.assertEqual(show(205), "2.05")
