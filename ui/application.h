#pragma once

#include <adwaita.h>

GApplication *tr_application_new(void);
