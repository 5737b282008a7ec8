class Diagrams:
    def __init__(self, r):
        pass

    def of_example(self, *a):
        return {}

    def of_position(self, *a):
        return None
