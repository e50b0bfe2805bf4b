"""Draw favicon.png, a neon T piece. Run `python -m web.favicon` after changing it."""

import pygame

from web import layout

SIZE = 64
OVERSAMPLE = 8
CELLS = ((0, 1), (1, 1), (2, 1), (1, 0))
NIGHT, CYAN, FILL, CORE = "#04060f", "#5ee7ff", "#0f4256", "#e6efff"


def draw() -> pygame.Surface:
    side = SIZE * OVERSAMPLE
    pitch = side * 0.27
    left, top = (side - 3 * pitch) / 2, (side - 2 * pitch) / 2
    blocks = [pygame.Rect(left + x * pitch, top + y * pitch, pitch, pitch) for x, y in CELLS]

    glow = pygame.Surface((side, side))
    for block in blocks:
        glow.fill(CYAN, block)
    icon = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.rect(icon, NIGHT, icon.get_rect(), border_radius=side // 5)
    icon.blit(pygame.transform.gaussian_blur(glow, side // 10), special_flags=pygame.BLEND_RGB_ADD)
    for block in blocks:
        icon.fill(FILL, block)
        pygame.draw.rect(icon, CYAN, block, width=side // 28)
        pygame.draw.rect(icon, CORE, block.inflate(-12, -12), width=side // 80)
    return pygame.transform.smoothscale(icon, (SIZE, SIZE))


if __name__ == "__main__":
    pygame.image.save(draw(), layout.ROOT / "favicon.png")
