"""Loads a board, checks its design rules, and writes the files to make it."""

import importlib.util
import sys

from tenon_driver import Failure, Report, Request


def main(request: Request, report: Report) -> None:
    if importlib.util.find_spec("pcbnew") is None:
        raise Failure(
            f"{sys.executable} has no module pcbnew; install the package kicad, or point to "
            "KiCad's Python with TENON_KICAD=PATH or --application kicad=PATH"
        )

    # These import pcbnew.
    import tenon_board
    import tenon_fabrication
    import tenon_survey

    board = tenon_board.load(request)
    report.values.update(tenon_survey.check_rules(board))
    report.values.update(tenon_survey.measure(board))

    report.details["gerbers"] = tenon_fabrication.plot_gerbers(board, request.get("layers"))
    report.details["placed"] = tenon_fabrication.write_positions(board)
    tenon_fabrication.write_drill_files(board)
    tenon_fabrication.write_parts(board)
    tenon_fabrication.write_archive()

    for name, layers in request["pictures"].items():
        tenon_fabrication.draw_picture(board, name, layers)
