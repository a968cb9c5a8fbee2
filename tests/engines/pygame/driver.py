"""Runs the plan or the courses, as the argument says."""
import collections
import importlib
import sys

import pygame

KEYS = [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_SPACE, pygame.K_LSHIFT, pygame.K_x]
FLOOR = pygame.Rect(-9000, 0, 18000, 500)


def play(script, wall, steps):
    """Yields the distance and the height after each step."""
    player = importlib.import_module(f"jump{script}").Player(pygame.Surface((16, 24)), (0, 0))
    solids = [FLOOR, pygame.Rect(wall + 8, -2000, 500, 2000)]
    start = pygame.Vector2(player.position)
    for bits in steps:
        down = {key: bool(bits >> bit & 1) for bit, key in enumerate(KEYS)}
        player.update(collections.defaultdict(bool, down), solids)
        assert player.position.distance_to(player.rect.topleft) < 1
        yield player.position.x - start.x, start.y - player.position.y


with open(f"{sys.argv[1]}.txt", encoding="ascii") as lines:
    for words in map(str.split, lines):
        if sys.argv[1] == "plan":
            steps = [4 * int(button) for button in words[3]]
            print("heights", *(height for _, height in play(words[0], 1000, steps)))
        else:
            steps = [ord(letter) - ord("A") for letter in words[2]]
            print("places", *(f"{x} {height}" for x, height in play(words[0], int(words[1]), steps)))
