package format1

import (
	"strings"

	"portalscope/world/kit/slice"
)

// renamed lists the release's structs whose fields have other names in CBOR than in Go. A struct is known by
// its fields, since gob's names for types are not unique. A dash is an embedded struct, whose fields count as its owner's.
var renamed = map[string]string{
	"Cell Frame":         "cell -",
	"Origin Rot":         "origin rotation",
	"Position HasHeight": "- HasHeight",
	"N D":                "normal d",
	"Center Radius":      "center radius",
	"Surface Plane Cell": "surface plane cell",
	"Name Met Detail":    "name met detail",

	"Spheres StepUp StepDown":   "spheres step_up step_down",
	"Record Kind Missing Cause": "record kind missing cause",

	"Hide Corrupt StripContainment StripMesh":                "hide corrupt strip_containment strip_mesh",
	"Created Repeated Deleted Expired Unknown Stale Refused": "created repeated deleted expired unknown stale refused",

	"ID Shape State Traits Friction Elasticity Position Velocity Contact Sliding Stalls": "" +
		"id shape state traits friction elasticity position velocity contact sliding stalls",
	"Ints Int64s Bools Floats Strings DataIDs Objects Positions": "properties_int properties_int64 properties_bool " +
		"properties_float properties_string properties_data_id properties_instance_id properties_position",
}

// embedded are the structs that are embedded wherever a field has their name.
var embedded = map[string]bool{"Event": true, "Properties": true, "Attribute": true, "LayeredSpell": true, "Drive": true, "Hands": true}

// rename gives a struct's fields the names that version 1 of each part of a format 2 checkpoint has for them.
func rename(fields []wireField) {
	names := slice.Map(fields, func(f wireField) string { return f.name })
	if other := strings.Fields(renamed[strings.Join(names, " ")]); len(other) == len(names) {
		names = other
	}
	for i, name := range names {
		if name == "-" || embedded[name] {
			name = ""
		}
		fields[i].name = name
	}
}
