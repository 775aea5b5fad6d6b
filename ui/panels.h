/* The panels that window.ui puts together. */
#pragma once

#include "ui/panel.h"

G_DECLARE_FINAL_TYPE(TrCanvas, tr_canvas, TR, CANVAS, TrPanel)
G_DECLARE_FINAL_TYPE(TrToolPalette, tr_tool_palette, TR, TOOL_PALETTE, TrPanel)
G_DECLARE_FINAL_TYPE(TrPartPalette, tr_part_palette, TR, PART_PALETTE, TrPanel)
G_DECLARE_FINAL_TYPE(TrPartBar, tr_part_bar, TR, PART_BAR, TrPanel)
G_DECLARE_FINAL_TYPE(TrOfferBar, tr_offer_bar, TR, OFFER_BAR, TrPanel)
G_DECLARE_FINAL_TYPE(TrTrouble, tr_trouble, TR, TROUBLE, TrPanel)
G_DECLARE_FINAL_TYPE(TrBrushBar, tr_brush_bar, TR, BRUSH_BAR, TrPanel)
G_DECLARE_FINAL_TYPE(TrSkinCard, tr_skin_card, TR, SKIN_CARD, TrPanel)
G_DECLARE_FINAL_TYPE(TrProgressCard, tr_progress_card, TR, PROGRESS_CARD, TrPanel)
G_DECLARE_FINAL_TYPE(TrOutline, tr_outline, TR, OUTLINE, TrPanel)
G_DECLARE_FINAL_TYPE(TrInspector, tr_inspector, TR, INSPECTOR, TrPanel)
G_DECLARE_FINAL_TYPE(TrParameters, tr_parameters, TR, PARAMETERS, TrPanel)
G_DECLARE_FINAL_TYPE(TrPlayBar, tr_play_bar, TR, PLAY_BAR, TrPanel)
G_DECLARE_FINAL_TYPE(TrTimeline, tr_timeline, TR, TIMELINE, TrPanel)
G_DECLARE_FINAL_TYPE(TrCapturePanel, tr_capture_panel, TR, CAPTURE_PANEL, TrPanel)
G_DECLARE_FINAL_TYPE(TrCaptureSettings, tr_capture_settings, TR, CAPTURE_SETTINGS, TrPanel)
G_DECLARE_FINAL_TYPE(TrBoneMap, tr_bone_map, TR, BONE_MAP, TrPanel)
G_DECLARE_FINAL_TYPE(TrSignalList, tr_signal_list, TR, SIGNAL_LIST, TrPanel)
G_DECLARE_FINAL_TYPE(TrMarkerList, tr_marker_list, TR, MARKER_LIST, TrPanel)
G_DECLARE_FINAL_TYPE(TrPlotPanel, tr_plot_panel, TR, PLOT_PANEL, TrPanel)
G_DECLARE_FINAL_TYPE(TrSynthesisPanel, tr_synthesis_panel, TR, SYNTHESIS_PANEL, TrPanel)
G_DECLARE_FINAL_TYPE(TrCandidateStrip, tr_candidate_strip, TR, CANDIDATE_STRIP, TrPanel)
G_DECLARE_FINAL_TYPE(TrSolverPanel, tr_solver_panel, TR, SOLVER_PANEL, TrPanel)
G_DECLARE_FINAL_TYPE(TrErrorPlot, tr_error_plot, TR, ERROR_PLOT, TrPanel)
G_DECLARE_FINAL_TYPE(TrStatusLine, tr_status_line, TR, STATUS_LINE, TrPanel)

/* Opens an entry over the canvas, where the field's value is written. */
void tr_canvas_edit_in_place(TrCanvas *self, TrId id, guint field);
