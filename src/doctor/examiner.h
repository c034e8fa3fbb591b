// Examines one file: its diagnosis, its findings, and the commands that repair it.
#pragma once

#include "doctor/cuda_checks.h"
#include "doctor/subjects.h"
#include "report/report.h"

namespace cudacc {

struct ExaminedFile {
    Examination examination;
    Diagnosis diagnosis = {};
};

class Examiner {
public:
    explicit Examiner(Diagnostician& diagnostician) : m_diagnostician(diagnostician) {}

    ExaminedFile examine(const Subject& subject);

private:
    Diagnostician& m_diagnostician;
    CheckedFiles m_checked;
};

// Whether supplying its remedies would leave the file without a fault.
bool remedies_suffice(const ExaminedFile& examined);

void list_what_is_missing(const Loading& loading, Examination& examination);
Examination unreadable(const std::string& subject, const std::string& reason);

} // namespace cudacc
