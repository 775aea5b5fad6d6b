/* Orocos KDL's Levenberg-Marquardt solver, behind a C interface. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Kdl Kdl;

/* `origins` has x, y, z for each joint and for the flange, and `axes` for each joint. */
Kdl *kdl_new(unsigned n_joints, const double *origins, const double *axes);
void kdl_free(Kdl *kdl);
/* From the angles given, to x, y, z and a quaternion's w, x, y, z. */
void kdl_solve(Kdl *kdl, const double *flange, double *angles);

#ifdef __cplusplus
}
#endif
