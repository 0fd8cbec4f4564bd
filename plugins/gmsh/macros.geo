// Sets tenon_dimension, unless the document has, and lists the entities of that dimension.
Macro TenonSurvey
  SyncModel;
  BoundingBox;
  tenon_margin = 1e-6 + 1e-6 * General.BoundingBoxSize;

  tenon_entities~{0}() = Point{:};
  tenon_entities~{1}() = Curve{:};
  tenon_entities~{2}() = Surface{:};
  tenon_entities~{3}() = Volume{:};

  If (!#tenon_entities~{1}() && !#tenon_entities~{2}() && !#tenon_entities~{3}())
    Error("the geometry has no curve, face or volume to mesh");
  EndIf
  If (!Exists(tenon_dimension))
    tenon_dimension = #tenon_entities~{3}() ? 3 : #tenon_entities~{2}() ? 2 : 1;
  EndIf
  If (!#tenon_entities~{tenon_dimension}())
    Error("the geometry has nothing of dimension %g to mesh", tenon_dimension);
  EndIf

  Call TenonListGroups;
  tenon_unnamed() = {};
  If (!#tenon_groups~{tenon_dimension}())
    tenon_unnamed() = tenon_entities~{tenon_dimension}();
  EndIf
Return

Macro TenonListGroups
  tenon_groups~{0}() = Physical Point{:};
  tenon_groups~{1}() = Physical Curve{:};
  tenon_groups~{2}() = Physical Surface{:};
  tenon_groups~{3}() = Physical Volume{:};
Return

// Groups of one name count as one, so the body must not take a name that the user has given.
Macro TenonChooseBodyName
  tenon_body = "body";

  For tenon_kind In {0:3}
    For tenon_index In {0:#tenon_groups~{tenon_kind}() - 1}
      tenon_tag = tenon_groups~{tenon_kind}(tenon_index);
      If (tenon_kind == 0)
        tenon_name = Str(Physical Point{tenon_tag});
      ElseIf (tenon_kind == 1)
        tenon_name = Str(Physical Curve{tenon_tag});
      ElseIf (tenon_kind == 2)
        tenon_name = Str(Physical Surface{tenon_tag});
      Else
        tenon_name = Str(Physical Volume{tenon_tag});
      EndIf

      If (StrCmp(tenon_name, "body") == 0)
        tenon_body = "rest_of_body";
      EndIf
    EndFor
  EndFor
Return

// Once there is any group, Gmsh saves only what is in groups.
Macro TenonNameTheBody
  Call TenonListGroups;
  tenon_count = #tenon_groups~{0}() + #tenon_groups~{1}() + #tenon_groups~{2}() + #tenon_groups~{3}();

  If (tenon_count && #tenon_unnamed())
    Call TenonChooseBodyName;
    If (tenon_dimension == 3)
      Physical Volume(Str(tenon_body)) = tenon_unnamed();
    ElseIf (tenon_dimension == 2)
      Physical Surface(Str(tenon_body)) = tenon_unnamed();
    Else
      Physical Curve(Str(tenon_body)) = tenon_unnamed();
    EndIf
  EndIf
Return

// Meshing again would undo what the geometry did to a mesh of its own, such as refining it.
Macro TenonMesh
  tenon_elements~{1} = Mesh.NbNodes;
  tenon_elements~{2} = Mesh.NbTriangles + Mesh.NbQuadrangles;
  tenon_elements~{3} = Mesh.NbTetrahedra + Mesh.NbHexahedra + Mesh.NbPrisms + Mesh.NbPyramids;

  If (!Exists(tenon_has_meshed) || !tenon_elements~{tenon_dimension})
    Mesh tenon_dimension;
  ElseIf (Exists(tenon_order))
    SetOrder tenon_order;
  EndIf
Return
