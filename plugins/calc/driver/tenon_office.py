"""Opens and saves workbooks."""

from __future__ import annotations

import contextlib
import os
import sys
from typing import Any, Iterator

import uno
from tenon_driver import Failure, Request
from tenon_stamps import copy_without_stamps

FILTERS = {".ods": "calc8", ".xlsx": "Calc MS Excel 2007 XML", ".pdf": "calc_pdf_Export"}


def service(name: str) -> Any:
    context = uno.getComponentContext()
    return context.ServiceManager.createInstanceWithContext(name, context)


def properties(**values: Any) -> tuple[Any, ...]:
    return tuple(
        uno.createUnoStruct("com.sun.star.beans.PropertyValue", Name=name, Value=value)
        for name, value in values.items()
    )


def file_url(name: str) -> str:
    return str(uno.systemPathToFileUrl(os.path.abspath(name)))


def load(request: Request) -> Any:
    links = "FULL_UPDATE" if request["links"] == "update" else "NO_UPDATE"
    macros = "ALWAYS_EXECUTE_NO_WARN" if request["macros"] else "NEVER_EXECUTE"
    options = properties(
        Hidden=True,
        AsTemplate=False,
        UpdateDocMode=uno.getConstantByName(f"com.sun.star.document.UpdateDocMode.{links}"),
        MacroExecutionMode=uno.getConstantByName(f"com.sun.star.document.MacroExecMode.{macros}"),
    )

    url = file_url(request["workbook"]) if "workbook" in request else "private:factory/scalc"
    return service("com.sun.star.frame.Desktop").loadComponentFromURL(url, "_blank", 0, options)


def update_links(document: Any) -> None:
    """Loading only permits this: formulas would go on with what they last saw."""
    dispatcher = service("com.sun.star.frame.DispatchHelper")
    dispatcher.executeDispatch(document.CurrentController.Frame, ".uno:UpdateTableLinks", "", 0, ())


def is_workbook(document: Any) -> bool:
    """What LibreOffice does not recognise, it opens as plain text."""
    options = {option.Name: option.Value for option in document.Args}
    is_text = options.get("FilterName", "").startswith("Text")
    return not is_text and document.supportsService("com.sun.star.sheet.SpreadsheetDocument")


@contextlib.contextmanager
def open_workbook(request: Request) -> Iterator[Any]:
    """Closes it whatever happens: LibreOffice would not quit while it is open."""
    refusal = f"LibreOffice cannot open {request.get('workbook', 'a blank file')} as a workbook"
    try:
        document = load(request)
    except Exception as error:
        # It tells nothing but where LibreOffice gave up.
        print(error, file=sys.stderr)
        document = None
    if document is None:
        raise Failure(f"{refusal}: it is damaged, or needs a password")

    try:
        if not is_workbook(document):
            raise Failure(f"{refusal}: it is another kind of file")

        if request["links"] == "update":
            update_links(document)

        document.enableAutomaticCalculation(False)
        yield document
    finally:
        document.close(True)


def save(document: Any, name: str) -> None:
    document.enableAutomaticCalculation(True)

    details = document.DocumentProperties
    details.CreationDate = uno.createUnoStruct("com.sun.star.util.DateTime")
    details.ModificationDate = details.CreationDate

    # A document that counts as changed gets the time of saving, and of editing.
    document.setModified(False)

    stamped = os.path.join("tenon-driver", name)
    extension = os.path.splitext(name)[1]
    document.storeToURL(file_url(stamped), properties(FilterName=FILTERS[extension]))
    copy_without_stamps(stamped, name)
