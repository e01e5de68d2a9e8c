#include "solver/zigzag/bipartite/order_network.hpp"

namespace gamesweep::zigzag::bipartite {

// bench/fit writes these files.
constinit const OrderNetwork plane_network{
#include "solver/zigzag/bipartite/weights/plane.inc"
};
constinit const OrderNetwork graph_network{
#include "solver/zigzag/bipartite/weights/graph.inc"
};

}  // namespace gamesweep::zigzag::bipartite
