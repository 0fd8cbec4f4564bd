"""The design rule check and the board's measurements, as values. Lengths are in mm."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import pcbnew
from tenon_driver import Failure

RULE_CHECK = Path("rule-check.txt")

# Its type in brackets, and then indented lines with its rule, its severity and its items.
FINDING = r"^\[\w+\]: .*\n(?:    .*\n)*"


def in_fixed_order(findings: re.Match[str]) -> str:
    return "".join(sorted(re.findall(FINDING, findings[0], re.MULTILINE)))


def write_rule_check(board: Any) -> str:
    name = Path(board.GetFileName())
    if not pcbnew.WriteDRCReport(board, str(RULE_CHECK), pcbnew.EDA_UNITS_MILLIMETRES, True):
        raise Failure(
            f"KiCad cannot read the rules in {name.stem}.kicad_dru; "
            "Board Setup > Custom Rules shows the mistake"
        )

    text = RULE_CHECK.read_text(encoding="utf-8").replace(str(name), name.name)
    text = re.sub(r"^\*\* Created on .*\n", "", text, flags=re.MULTILINE)
    text = re.sub(f"(?:{FINDING})+", in_fixed_order, text, flags=re.MULTILINE)
    RULE_CHECK.write_text(text, encoding="utf-8")
    return text


def check_rules(board: Any) -> dict[str, Any]:
    findings = re.findall(FINDING, write_rule_check(board), re.MULTILINE)
    errors = [finding for finding in findings if "Severity: error" in finding]
    by_type = Counter(finding[1:].partition("]")[0] for finding in findings)

    return {
        "violations": len(errors),
        "warnings": len(findings) - len(errors),
        "unconnected": by_type["unconnected_items"],
        "findings": dict(sorted(by_type.items())),
    }


def millimetres(length: float) -> float:
    return round(length / float(pcbnew.IU_PER_MM), 6)


def outline_corners(board: Any, shape: Any) -> list[Any]:
    """Empty unless the edge layer holds a closed outline."""
    has_edges = any(item.GetLayer() == pcbnew.Edge_Cuts for item in all_drawings(board))
    if not has_edges or not board.GetBoardPolygonOutlines(shape):
        return []

    outlines = [shape.Outline(index) for index in range(shape.OutlineCount())]
    return [line.CPoint(index) for line in outlines for index in range(line.PointCount())]


def all_drawings(board: Any) -> list[Any]:
    drawings = list(board.GetDrawings())
    for footprint in board.GetFootprints():
        drawings.extend(footprint.GraphicalItems())
    return drawings


def measure_outline(board: Any) -> dict[str, Any]:
    shape = pcbnew.SHAPE_POLY_SET()
    corners = outline_corners(board, shape)
    if not corners:
        return {"width": None, "height": None, "area": None}

    across = [corner.x for corner in corners]
    down = [corner.y for corner in corners]
    return {
        "width": millimetres(max(across) - min(across)),
        "height": millimetres(max(down) - min(down)),
        "area": millimetres(shape.Area() / pcbnew.IU_PER_MM),
    }


def smallest(lengths: list[int]) -> float | None:
    return millimetres(min(lengths)) if lengths else None


def measure(board: Any) -> dict[str, Any]:
    vias = [item for item in board.GetTracks() if item.Type() == pcbnew.PCB_VIA_T]
    tracks = [item for item in board.GetTracks() if item.Type() != pcbnew.PCB_VIA_T]
    pads = list(board.GetPads())

    drills = [via.GetDrillValue() for via in vias]
    drills += [min(pad.GetDrillSize().x, pad.GetDrillSize().y) for pad in pads]
    holes = [drill for drill in drills if drill > 0]

    return {
        **measure_outline(board),
        "thickness": millimetres(board.GetDesignSettings().GetBoardThickness()),
        "copper_layers": board.GetCopperLayerCount(),
        "footprints": len(board.GetFootprints()),
        "pads": len(pads),
        "vias": len(vias),
        "holes": len(holes),
        "smallest_hole": smallest(holes),
        "narrowest_track": smallest([track.GetWidth() for track in tracks]),
        "track_length": millimetres(sum(track.GetLength() for track in tracks)),
    }
