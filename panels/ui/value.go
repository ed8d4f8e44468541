package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Value says that the last widget shows an expression, so that a right click can ask about it.
func Value(expression string) {
	if current.asking && expression != "" && imgui.IsItemHovered() {
		current.asked = expression
	}
}

// ValueRow is Value for the whole of the current table row.
func ValueRow(expression string) {
	if current.asking && expression != "" && imgui.InternalTableGetHoveredRow() == imgui.TableGetRowIndex() {
		current.asked = expression
	}
}

// ValueFact is a Fact whose row shows an expression.
func ValueFact(label, help, expression string) {
	Fact(label, help)
	ValueRow(expression)
}

// Values runs draw, and returns the expression in it that was right-clicked, if one was.
func Values(draw func()) (asked string) {
	current.asking, current.asked = imgui.IsMouseReleased(imgui.MouseButtonRight), ""
	draw()
	current.asking = false
	return current.asked
}
