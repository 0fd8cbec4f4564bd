"""Writes what a board house and an assembler need, without dates."""

import csv
import re
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import pcbnew
from tenon_driver import Failure, unknown_name

GERBERS = Path("tenon-gerbers")
DRILL = Path("tenon-drill")
PICTURES = Path("tenon-pictures")

TECHNICAL_LAYERS = "F_Paste B_Paste F_SilkS B_SilkS F_Mask B_Mask Edge_Cuts".split()

STORED_NAMES = {
    "Silkscreen": "SilkS",
    "Adhesive": "Adhes",
    "Courtyard": "CrtYd",
    "User.Drawings": "Dwgs.User",
    "User.Comments": "Cmts.User",
    "User.Eco1": "Eco1.User",
    "User.Eco2": "Eco2.User",
}

DATES = (
    rb"^.*TF\.CreationDate,.*\n",
    rb"^G04 Created by KiCad .* date .*\n",
    rb"^; DRILL file .* date .*\n",
    rb',\n *"CreationDate": "[^"]*"',
    rb"^<title>SVG Picture created as .*\n",
)


def remove_dates(folder: Path) -> None:
    for path in folder.iterdir():
        path.write_bytes(re.sub(b"|".join(DATES), b"", path.read_bytes(), flags=re.MULTILINE))


def name_in_file(name_on_screen: str) -> str:
    for shown, stored in STORED_NAMES.items():
        name_on_screen = name_on_screen.replace(shown, stored)
    return name_on_screen


def find_layers(board: Any, names: list[str]) -> list[int]:
    """A layer has the name in the file (F.SilkS), the one on screen, and one that the user gave."""
    known = {}
    for layer in board.GetEnabledLayers().Seq():
        known[board.GetLayerName(layer)] = layer
        known[board.GetStandardLayerName(layer)] = layer
        known[name_in_file(board.GetStandardLayerName(layer))] = layer

    for name in names:
        if name not in known:
            raise unknown_name("the board has no layer", name, known)
    return list(dict.fromkeys(known[name] for name in names))


def usual_layers(board: Any) -> list[int]:
    technical = [getattr(pcbnew, name) for name in TECHNICAL_LAYERS]
    enabled = board.GetEnabledLayers().Seq()
    return [layer for layer in enabled if pcbnew.IsCopperLayer(layer) or layer in technical]


def origin_of(board: Any) -> Any:
    """One origin for plots, holes and positions: the one that the board's plot settings choose."""
    if board.GetPlotOptions().GetUseAuxOrigin():
        return board.GetDesignSettings().GetAuxOrigin()
    return pcbnew.wxPoint(0, 0)


def make_plotter(board: Any, folder: Path) -> Any:
    """Only the shapes of a layer, at full size."""
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(str(folder.absolute()))
    options.SetPlotFrameRef(False)
    options.SetExcludeEdgeLayer(True)

    saved = board.GetPlotOptions()
    for option in ("PlotValue", "PlotReference", "PlotViaOnMaskLayer", "SubtractMaskFromSilk"):
        getattr(options, "Set" + option)(getattr(saved, "Get" + option)())
    return plotter


def open_plot(plotter: Any, layer: int, suffix: str, plot_format: int) -> Path:
    plotter.SetLayer(layer)
    if not plotter.OpenPlotfile(suffix, plot_format, ""):
        raise Failure(f"KiCad cannot write {plotter.GetPlotFileName()}")
    return Path(plotter.GetPlotFileName())


def plot_gerbers(board: Any, names: list[str] | None) -> list[str]:
    """Returns the names of the layers' files."""
    plotter = make_plotter(board, GERBERS)
    options = plotter.GetPlotOptions()
    options.SetDrillMarksType(options.NO_DRILL_SHAPE)

    saved = board.GetPlotOptions()
    options.SetUseAuxOrigin(saved.GetUseAuxOrigin())
    options.SetUseGerberProtelExtensions(saved.GetUseGerberProtelExtensions())
    options.SetUseGerberX2format(saved.GetUseGerberX2format())
    options.SetIncludeGerberNetlistInfo(saved.GetIncludeGerberNetlistInfo())
    options.SetDisableGerberMacros(saved.GetDisableGerberMacros())

    job = pcbnew.GERBER_JOBFILE_WRITER(board)
    files = []
    for layer in find_layers(board, names) if names else usual_layers(board):
        suffix = board.GetStandardLayerName(layer).replace(".", "_")
        files.append(open_plot(plotter, layer, suffix, pcbnew.PLOT_FORMAT_GERBER).name)
        plotter.PlotLayer()
        plotter.ClosePlot()
        job.AddGbrFile(layer, files[-1])

    job.CreateJobFile(str(GERBERS / f"{Path(board.GetFileName()).stem}-job.gbrjob"))
    remove_dates(GERBERS)
    return files


def write_drill_files(board: Any) -> None:
    DRILL.mkdir()
    metric, mirrored, short_header, merged, with_map = True, False, False, False, False

    writer = pcbnew.EXCELLON_WRITER(board)
    writer.SetFormat(metric)
    writer.SetOptions(mirrored, short_header, origin_of(board), merged)
    writer.SetRouteModeForOvalHoles(False)
    writer.CreateDrillandMapFilesSet(str(DRILL), True, with_map)
    remove_dates(DRILL)


def write_table(name: str, header: list[str], rows: list[list[Any]]) -> None:
    with open(name, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def reference_order(footprint: Any) -> list[Any]:
    """R2 comes before R10."""
    pieces = re.split(r"([0-9]+)", footprint.GetReference())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def footprints_without(board: Any, attribute: int) -> list[Any]:
    chosen = [item for item in board.GetFootprints() if not item.GetAttributes() & attribute]
    return sorted(chosen, key=reference_order)


def package_of(footprint: Any) -> str:
    return str(footprint.GetFPID().GetLibItemName())


def write_positions(board: Any) -> int:
    """KiCad's own exporter breaks the table at a value that holds a quotation mark."""
    origin = origin_of(board)
    rows = []
    for footprint in footprints_without(board, pcbnew.FP_EXCLUDE_FROM_POS_FILES):
        position = footprint.GetPosition()
        rows.append(
            [
                footprint.GetReference(),
                footprint.GetValue(),
                package_of(footprint),
                f"{pcbnew.ToMM(position.x - origin.x):.6f}",
                f"{pcbnew.ToMM(origin.y - position.y):.6f}",
                f"{footprint.GetOrientationDegrees():.6f}",
                "bottom" if footprint.IsFlipped() else "top",
            ]
        )

    write_table("positions.csv", ["Ref", "Val", "Package", "PosX", "PosY", "Rot", "Side"], rows)
    return len(rows)


def write_parts(board: Any) -> None:
    references = defaultdict(list)
    for footprint in footprints_without(board, pcbnew.FP_EXCLUDE_FROM_BOM):
        references[footprint.GetValue(), package_of(footprint)].append(footprint.GetReference())

    rows = [[" ".join(names), len(names), *part] for part, names in references.items()]
    write_table("parts.csv", ["Refs", "Quantity", "Val", "Package"], rows)


def write_archive() -> None:
    with zipfile.ZipFile("fabrication.zip", "w") as archive:
        for path in sorted([*GERBERS.iterdir(), *DRILL.iterdir()]):
            member = zipfile.ZipInfo(path.name)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, path.read_bytes(), zipfile.ZIP_DEFLATED)


def crop_to_board(picture: str, board: Any) -> str:
    """KiCad draws on the whole sheet, in nanometres, and in colours meant for a dark ground."""
    box = board.ComputeBoundingBox(False)
    box.Inflate(pcbnew.FromMM(1))

    left, top, width, height = box.GetX(), box.GetY(), box.GetWidth(), box.GetHeight()
    frame = (
        f'width="{pcbnew.ToMM(width)}mm" height="{pcbnew.ToMM(height)}mm" '
        f'viewBox="{left} {top} {width} {height}">\n'
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="#001023"/>'
    )
    return re.sub(r'width="[^"]*" height="[^"]*" viewBox="[^"]*">', frame, picture, count=1)


def draw_picture(board: Any, name: str, names: list[str]) -> None:
    layers = find_layers(board, names)
    plotter = make_plotter(board, PICTURES)
    options = plotter.GetPlotOptions()
    options.SetDrillMarksType(options.FULL_DRILL_SHAPE)
    options.SetColorSettings(pcbnew.GetSettingsManager().GetColorSettings("_builtin_default"))
    options.SetSvgPrecision(6, False)

    path = open_plot(plotter, layers[0], "picture", pcbnew.PLOT_FORMAT_SVG)
    plotter.SetColorMode(True)
    for layer in layers:
        plotter.SetLayer(layer)
        plotter.PlotLayer()
    plotter.ClosePlot()

    picture = crop_to_board(path.read_text(encoding="utf-8"), board)
    path.unlink()
    (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")
    remove_dates(PICTURES)
