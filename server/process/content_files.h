/* content_files.h: the course files of a content folder, as they lie on the disk. */
#pragma once

#include "shared/modes/mode.h"

typedef void CourseVisit(void *context, const char *path, const Mode *mode);

/* By mode, and then by name. Hidden files, which editors leave, are passed over. */
void content_visit_courses(const char *folder, CourseVisit *visit, void *context);
/* Every file that goes into any course: also those in a course's folder, and shared parts. */
void content_visit_files(const char *folder, CourseVisit *visit, void *context);
