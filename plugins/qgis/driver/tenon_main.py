"""Runs a processing algorithm or a model, and describes its results."""

from __future__ import annotations

import os
from typing import Any

from processing.tools.dataobjects import createContext
from qgis.core import (
    QgsApplication,
    QgsEllipsoidUtils,
    QgsFeatureRequest,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
)
from tenon_arguments import Arguments
from tenon_driver import Failure, Report, Request, unknown_name
from tenon_results import describe_file, plain_results

GEOMETRY_CHECKS = {
    "fail": QgsFeatureRequest.GeometryAbortOnInvalid,
    "skip": QgsFeatureRequest.GeometrySkipInvalid,
    "keep": QgsFeatureRequest.GeometryNoCheck,
}


class Feedback(QgsProcessingFeedback):  # type: ignore[misc]
    """Keeps the errors. An algorithm may report one, a failed GDAL tool for example, and go on."""

    def __init__(self, tolerated: list[str]) -> None:
        super().__init__(False)
        self.tolerated = tolerated
        self.errors: list[str] = []

    def pushInfo(self, info: str) -> None:
        print(info, flush=True)

    def pushWarning(self, warning: str) -> None:
        print(warning, flush=True)

    def reportError(self, error: str, fatalError: bool = False) -> None:
        print(error, flush=True)

        # GDAL's warnings arrive here too.
        is_harmless = error.startswith("Warning") or any(part in error for part in self.tolerated)
        if error.strip() and not is_harmless:
            self.errors.append(error.strip())


def require_algorithm(identifier: str) -> Any:
    registry = QgsApplication.processingRegistry()
    algorithm = registry.createAlgorithmById(identifier)
    if algorithm is None:
        known = [other.id() for other in registry.algorithms()]
        raise unknown_name("QGIS has no algorithm", identifier, known)
    return algorithm


def load_model(path: str) -> Any:
    model = QgsProcessingModelAlgorithm()
    if not model.fromFile(path) or not model.childAlgorithms():
        raise Failure(f"QGIS cannot read {path} as a model")

    for step in model.childAlgorithms().values():
        if step.isActive():
            require_algorithm(step.algorithmId())
    return model


def make_context(request: Request, feedback: Feedback) -> Any:
    context = createContext(feedback)
    context.setInvalidGeometryCheck(GEOMETRY_CHECKS[request["invalid_geometries"]])

    if "ellipsoid" in request:
        if not QgsEllipsoidUtils.ellipsoidParameters(request["ellipsoid"]).valid:
            raise unknown_name("QGIS has no ellipsoid", request["ellipsoid"], ["EPSG:7030"])
        context.setEllipsoid(request["ellipsoid"])
    return context


def run_algorithm(algorithm: Any, request: Request) -> dict[str, Any]:
    """Returns the results that are numbers and texts. Its files are closed by then."""
    most_errors_shown = 3

    skipped = ["has invalid geometry and has been skipped"]
    feedback = Feedback(request["tolerate"] + skipped * (request["invalid_geometries"] == "skip"))
    context = make_context(request, feedback)

    arguments = Arguments(algorithm, context, request).collect()
    is_accepted, objection = algorithm.checkParameterValues(arguments, context)
    if not is_accepted:
        raise Failure(objection)

    results, has_succeeded = algorithm.run(arguments, context, feedback)
    context.temporaryLayerStore().removeAllMapLayers()

    if feedback.errors or not has_succeeded:
        raise Failure("\n".join(feedback.errors[:most_errors_shown]) or "the algorithm failed")
    return plain_results(algorithm, results)


def main(request: Request, report: Report) -> None:
    if "model" in request:
        algorithm = load_model(request["model"])
    else:
        algorithm = require_algorithm(request["algorithm"])

    for path in request["outputs"].values():
        os.makedirs(os.path.dirname(path))

    report.values.update(run_algorithm(algorithm, request))

    for name, path in request["outputs"].items():
        if not os.path.exists(path):
            raise Failure(f"the algorithm did not write the output '{name}'")
        if description := describe_file(path, algorithm, name):
            report.values[name] = description
