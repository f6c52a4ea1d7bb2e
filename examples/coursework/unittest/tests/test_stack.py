import unittest

from stack import Stack


class StackTest(unittest.TestCase):
    def setUp(self):
        self.stack = Stack()

    def test_new_stack_is_empty(self):
        self.assertEqual(len(self.stack), 0)

    def test_last_in_is_first_out(self):
        self.stack.push("a")
        self.stack.push("b")
        self.assertEqual([self.stack.pop(), self.stack.pop()], ["b", "a"])

    def test_pop_of_empty_stack(self):
        self.assertRaises(IndexError, self.stack.pop)
