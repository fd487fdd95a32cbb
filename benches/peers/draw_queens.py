"""The best placement of an 8 x 8 board in python-chess, with librsvg for a PNG: BOARD OUT."""

import subprocess
import sys
from pathlib import Path

import chess
import chess.svg


def main(source: Path, out: Path) -> None:
    reading_order = map(chess.square_mirror, range(64))
    weights = dict(zip(reading_order, map(int, source.read_text().split())))
    partial: list[list[chess.Square]] = [[]]
    for rank in range(8):
        partial = [
            [*queens, chess.square(file, rank)]
            for queens in partial
            for file in range(8)
            if not any(chess.ray(queen, chess.square(file, rank)) for queen in queens)
        ]
    best = max(partial, key=lambda queens: sum(map(weights.__getitem__, queens)))
    position = chess.BaseBoard(None)
    position.set_piece_map(dict.fromkeys(best, chess.Piece.from_symbol("q")))
    picture = chess.svg.board(position, size=600).removesuffix("</svg>")
    for square, weight in weights.items():
        x, y = 17 + 45 * chess.square_file(square), 340 - 45 * chess.square_rank(square)
        picture += f'<text font-size="10" x="{x}" y="{y}">{weight}</text>'
    picture += "</svg>"
    if out.suffix == ".png":
        subprocess.run(["rsvg-convert", "--output", out], input=picture, text=True, check=True)
    else:
        out.write_text(picture)


main(Path(sys.argv[1]), Path(sys.argv[2]))
