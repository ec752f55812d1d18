"""The sprites that Ember meets."""

from .aseprite import Clip
from .fire import flame
from .picture import Picture, grid, grids, standing

SHELL = grid("""
    ...5665.......
    .5R7W6RR5...M.
    .R676RRrR5..Mm
    RRR6RRRRRRs.M.
    RrrRRRrrRrSSm.
    rRRRRRRRrsSWKS
    2rrrrrrr2sSWWS
    .22222222.sss.
""")
LEGS = grids("""
    ..S..S..S..... ..S..S..S..... ..S..S..S..... ..S..S..S.....
    .m....m.m..... ..m..m...m.... ...mm.....m... ..m..m...m....
""")
SPARKS = grids("""
    .....Y..... .....Y..... .....Y..... .....W..... .....Y..... .....Y.....
    .....Y..... .....Y..... .....Y..... .....W..... .....Y..... .....Y.....
    ....YWy.... ....YWy.... .....W..... .....W..... .....W..... ....yWY....
    ...YWWYy... ....WWy.... ....YWy.... .....W..... ....yWY.... ....yWW....
    ..YWWWYYy.. ...YWWYy... ....YWy.... ....YWY.... ....yWY.... ...yYWWY...
    YYWWWWYYyyO .YYWWWYyyO. ...YWWyO... ....YWY.... ...OyWWY... .OyyYWWWYY.
    ..yYYYYyO.. ...yYYyO... ....yYO.... ....yYy.... ....OYy.... ...OyYYy...
    ...yYYyO... ....YYO.... ....yYO.... .....Y..... ....OYy.... ....OYY....
    ....yyO.... ....yyO.... .....y..... .....Y..... .....y..... ....Oyy....
    .....y..... .....y..... .....y..... .....y..... .....y..... .....y.....
    .....O..... .....O..... .....O..... .....y..... .....O..... .....O.....
""")
CAP = grid("""
    ....TCCCTT....
    ..TCWWCTTTTt..
    .TTCWWTTTWWTt.
    TTTTTTTTTWWTtt
    TWWTTTWTTTTttt
    tTWTTTTTTtttCt
    .tttttttttttt.
""")
POST = grid("""
    .Nn...........
    NNNNNNNNNNNn..
    BnBBBBBBBBBB..
    .nB.n...m.....
    .nBn....S.....
    .nB....mSs....
    .NB..mmSSSss..
    .nB...S...s...
    .nB...S...s...
    .nb...S...s...
    .nB...S...s...
    .NB...S...s...
    .NB..mSSSSss..
    .nB.....s.....
""")
BOWL = grid("""
    Yy......................yO
    .YYYYYYYYYYYyyyyyyyyyyyyO.
    .nNNNNNNNNNNnnnnnnnnnnBBB.
    ..NYyNyyNyyNyyNyynNNnNnB..
    ...NyyyyyyyNNNNNNnnnnBB...
    .....nNNNNNNnnnnnnBBB.....
    ........BBBBBBBbbb........
    ..........NyNnnB..........
""")
PLINTH = grid("""
    ...MMMMMMMMMMMMmmm...
    ...mmmmmmmmmmSSSSs...
    .....sssssssssss.....
    .....MmmmmmmmSSs.....
    .....MmmmmzmmSSs.....
    .....MmmmzzmmSSs.....
    .....SSSmzyzmSss.....
    .....MmmzyYyzSSs.....
    .....MmmzyYyzSSs.....
    .....MmmmzzzmSSs.....
    .....GmmmmmSSsss.....
    .....LGmSmmmmSSs.....
    ..MMLGGgMMMMMMmmmmS..
    ..mmmGgmmmSmmmSSSSs..
    ..SSSgSSSSsSSSsssss..
    MMMMMMMMMMMMMMLLGmmmS
    mmmmmmSmmmmmmmSGgSSSs
    SSSSSSsSSSSSSSssgssss
""")


def beetle() -> list[Clip]:
    walk = [
        [
            standing(LEGS[i], lift=1).outlined(),
            standing(SHELL, lift=3 - i % 2).outlined(),
        ]
        for i in range(4)
    ]
    flat = [Picture(16, 16), standing(SHELL.scaled(14, 4), lift=1).outlined()]
    return [Clip("walk", 110, walk), Clip("squashed", 300, [flat])]


def spark() -> list[Clip]:
    frames = []
    for i, star in enumerate(SPARKS):
        glints = Picture(16, 16)
        glints.dot(*[(2, 3), (2, 2), (13, 12), (13, 11), (12, 2), (12, 1)][i], "WY"[i % 2])
        frames.append([standing(star, lift=2).outlined("r"), glints])
    return [Clip("spin", 100, frames)]


def beacon() -> list[Clip]:
    stand = Picture(32, 48).put(PLINTH.scaled(22, 18), 5, 30).put(BOWL, 3, 22)
    stand.put(grid("...nB....Bn... .BnBbnNBnbBnb."), 9, 21)
    stand = stand.outlined()
    lit = [[Picture(32, 48).put(flame(22, 26, i / 8), 5, 0), stand] for i in range(8)]
    return [Clip("cold", 100, [[Picture(32, 48), stand]]), Clip("lit", 80, lit)]


def lantern() -> list[Clip]:
    post = Picture(16, 32).put(POST, 1, 3)
    for y in range(17, 29):
        post.put(grid("NB" if y % 5 < 2 else "nb" if y % 5 == 3 else "nB"), 2, y)
    post = post.put(grid("MmmS. mmSSs SSSss"), 1, 29).outlined()
    glass = grids("""
        uuu yYy yyY yyy Yyy
        Uuu YWy yYY yYy YYy
        uUu YWY YWY YWY YWY
        uuu YWY YWW YWY WWY
        ubu yYy yYy YYY yYy
    """)
    cold, *lit = ([post, Picture(16, 32).put(it, 8, 10)] for it in glass)
    return [Clip("cold", 100, [cold]), Clip("lit", 110, lit)]


def lift() -> list[Clip]:
    deck = Picture(48, 8)
    for x in range(1, 47, 9):
        deck.put(grid("cccccccccN NNNNnNNNNn nNnnnnnNnB BBBBBBBBBb"), x, 1)
    irons = Picture(48, 8)
    for x in (1, 21, 41):
        irons.put(grid("YYYYYy yyCTyO yyTtyO nyyyOn .nOOn. ..nn.."), x, 1)
    return [Clip("", 100, [[deck.outlined(), irons.outlined()]])]


def spring() -> list[Clip]:
    def frame(stalk: int, width: int, height: int) -> list[Picture]:
        stem = grid("NNNn " + "WWcN " * (stalk - 1))
        cap = standing(CAP.scaled(width, height), lift=stalk)
        return [standing(stem).outlined(), cap.outlined()]

    bounce = [(2, 14, 4), (7, 10, 8), (8, 12, 7), (3, 14, 6), (6, 14, 7), (5, 14, 7)]
    return [
        Clip("rest", 100, [frame(5, 14, 7)]),
        Clip("bounce", 55, [frame(*it) for it in bounce], repeat=1),
    ]


# Each file's layers and clips.
SPRITES = {
    "beetle": (["legs", "shell"], beetle),
    "spark": (["star", "glints"], spark),
    "beacon": (["fire", "stand"], beacon),
    "lantern": (["post", "light"], lantern),
    "lift": (["deck", "irons"], lift),
    "spring": (["stalk", "cap"], spring),
}
