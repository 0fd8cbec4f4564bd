"""A processing script that starts the driver, which thus runs in qgis_process's own Python."""

import runpy
from typing import Any

from qgis.core import QgsProcessingAlgorithm, QgsProcessingException


class Entry(QgsProcessingAlgorithm):  # type: ignore[misc]
    def name(self) -> str:
        return "tenon"

    def displayName(self) -> str:
        return "Tenon"

    def createInstance(self) -> "Entry":
        return Entry()

    def initAlgorithm(self, configuration: Any = None) -> None:
        pass

    def processAlgorithm(self, parameters: Any, context: Any, feedback: Any) -> dict[str, Any]:
        try:
            runpy.run_path("tenon-driver/start.py")
        except SystemExit:
            raise QgsProcessingException("the step failed") from None
        return {}
