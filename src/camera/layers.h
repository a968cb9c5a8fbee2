// Groups matched cells into the layers that moved as one.
#pragma once

#include "camera/cells.h"

// Sets the layers and cells of `flow`, with the moving layers in order of size.
void cells_to_layers(const struct cells *cells, struct flow *flow);
