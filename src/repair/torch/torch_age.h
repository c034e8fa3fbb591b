// Which releases of PyTorch a source may have been written for. x.type() compiled from 0.4 until 2.5, and THC
// until 1.10, so most repairs say little about that.
#pragma once

#include "repair/torch/survey.h"

namespace cudacc {

enum class TorchAge {
    before_1_5, // no later release could compile it
    unknown,
    since_1_2, // its author knew comparisons that give bool
    since_1_6, // and today's strides, and no division that truncates
};

// By the names in the file that early releases lacked.
TorchAge age_by_new_names(const SourceFile& file);
TorchAge age_by_new_names(const std::vector<SourceFile>& files);

// Whether it needs PyTorch 1.3, in which a floating scalar first made an integer tensor a float.
bool knows_type_promotion(const SourceFile& file);

bool uses_name_gone_in_1_5(const TorchSurvey& survey);
// Through the edits that it has had.
bool replaces_name_gone_in_1_5(const Compilation& compilation);

} // namespace cudacc
