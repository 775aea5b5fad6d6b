#include "tests/bench/peer-kdl.h"

#include <kdl/chainiksolverpos_lma.hpp>
#include <memory>

struct Kdl {
  KDL::Chain chain;
  std::unique_ptr<KDL::ChainIkSolverPos_LMA> solver;
  KDL::JntArray start, end;
};

static KDL::Vector vector_at(const double *numbers, unsigned index)
{
  const double *first = numbers + 3UL * index;
  return {first[0], first[1], first[2]};
}

Kdl *kdl_new(unsigned n_joints, const double *origins, const double *axes)
{
  auto *kdl = new Kdl;
  for (unsigned i = 0; i < n_joints; i++)
    kdl->chain.addSegment(
        KDL::Segment(KDL::Joint(KDL::Vector::Zero(), vector_at(axes, i), KDL::Joint::RotAxis),
                     KDL::Frame(vector_at(origins, i + 1) - vector_at(origins, i))));
  /* Its default weights would meet the orientation to only 1e-3. */
  const Eigen::Matrix<double, 6, 1> weights = Eigen::Matrix<double, 6, 1>::Ones();
  kdl->solver = std::make_unique<KDL::ChainIkSolverPos_LMA>(kdl->chain, weights, 1e-5);
  kdl->start.resize(n_joints);
  kdl->end.resize(n_joints);
  return kdl;
}

void kdl_free(Kdl *kdl)
{
  delete kdl;
}

void kdl_solve(Kdl *kdl, const double *flange, double *angles)
{
  const KDL::Frame goal(KDL::Rotation::Quaternion(flange[4], flange[5], flange[6], flange[3]),
                        vector_at(flange, 0));
  for (unsigned i = 0; i < kdl->start.rows(); i++)
    kdl->start(i) = angles[i];
  kdl->solver->CartToJnt(kdl->start, goal, kdl->end);
  for (unsigned i = 0; i < kdl->end.rows(); i++)
    angles[i] = kdl->end(i);
}
