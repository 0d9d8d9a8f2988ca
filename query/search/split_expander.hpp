// Expands boards for the search on several packings (detours.hpp), many at a time.
//
// A move changes only the terms that follow its tile, so the moves are sorted by their tiles. Then
// one table after another is read for all of them. Boards that lie together in a layer need the
// same few pages of a table, and finding a page costs the processor more than reading from it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "query/search/detours.hpp"
#include "query/search/term_reader.hpp"
#include "schema/puzzle/metric.hpp"

namespace slidedb {

class SplitExpander {
 public:
  static constexpr int kMaxPackings = 16;
  static constexpr int kMaxBound = 255;  // so that a slack fits its byte
  static constexpr std::size_t kChildrenAtOnce = 128;

  using Cells = std::array<std::uint8_t, kMaxPatternCells - 1>;  // of each tile, from tile 1
  using Slacks = std::array<std::uint8_t, kMaxPackings>;

  // A board that a search within some bound has reached.
  struct Node {
    Cells cells;
    TermSet colours;   // with `far_bits`, each term's distance modulo 4
    TermSet far_bits;  // the stored bit of a neighbour that is farther
    Slacks slacks;     // twice the detours that the bound leaves, less what each packing needs
    Needs needs;
    std::uint32_t hash;
    std::uint32_t link;
    std::uint8_t blank;
  };
  class Batch;

  // The tables of `all` must outlive it.
  SplitExpander(const PatternSums& all, const Choice& choice);

  // Makes it faster from now on, at the price of having its tables in memory. It calls check(),
  // which may throw, before it reads each.
  void load_tables(const std::function<void()>& check);

  // In both, `distances` are those of `board`. `bound` is at least the estimate, and has its
  // colour.
  [[nodiscard]] int estimate(const Board& board, const PatternSums::Distances& distances) const;
  [[nodiscard]] Node root(const Board& board, const PatternSums::Distances& distances,
                          int bound) const;

  [[nodiscard]] static Cells cells_of(const Board& board);
  [[nodiscard]] static std::uint32_t hash_of(const Cells& cells);
  [[nodiscard]] std::uint8_t legal_moves(int blank) const { return moves_.ways(to_cell(blank)); }

 private:
  static constexpr int kNowhere = 31;  // the cell of a tile that the board lacks

  // Of those `tiles`, a bit each.
  [[nodiscard]] int manhattan(const Cells& cells, std::uint32_t tiles) const;
  // Takes from `slacks` what a move of `tile` costs. Returns whether they could all afford it.
  bool pay(Slacks& slacks, int tile, bool detour, TermSet farther) const;

  const PatternSums* all_;
  Choice choice_;
  MoveTable moves_;
  std::vector<TermReader> readers_;
  // These three are by tile.
  std::array<TermSet, kMaxPatternCells> following_{};
  std::array<std::array<std::uint8_t, kNowhere + 1>, kMaxPatternCells> steps_home_{};
  std::array<Slacks, kMaxPatternCells>
      gaps_{};  // how many more terms could follow it; none for tile 0
  // For each byte of a TermSet, and each value of it, how often each packing has those terms.
  std::vector<std::array<Slacks, 256>> shares_;
};

// One thread's room for expanding.
class SplitExpander::Batch {
 public:
  // A node, the link for its children, to which each adds its move, and the moves to try as a bit
  // each.
  struct Parent {
    const Node* node;
    std::uint32_t link;
    std::uint8_t moves;
  };
  std::vector<Parent> parents;

  void try_moves(const SplitExpander& expander);
  // Then writes the next few of the children that no packing rules out, in order, and returns how
  // many. There must be room for kChildrenAtOnce.
  std::size_t write_children(const SplitExpander& expander, Node* children);
  [[nodiscard]] bool has_more() const { return written_ < listed_; }

 private:
  // A move that needs the tables.
  struct Candidate {
    const Node* parent;
    const TermSet* bits;  // the stored ones after it, in its sheet
    std::uint32_t link;
    std::uint8_t tile;
    std::uint8_t blank;  // after it
    bool detour;
  };
  // Some candidates that move one tile.
  struct Sheet {
    BoardColumns boards;           // after them
    BoardColumns::Column targets;  // where the tile goes
    std::array<const Node*, BoardColumns::kCapacity> parents;
    std::array<TermSet, BoardColumns::kCapacity> bits;
    int tile;
  };

  void list_moves(const SplitExpander& expander, std::span<const Parent> some);
  [[nodiscard]] Sheet& add_sheet(int tile);
  static void lay_out(Sheet& sheet);

  // Each is kept at its greatest size, and only its start is in use.
  std::vector<Candidate> candidates_;
  std::vector<std::unique_ptr<Sheet>> sheets_;
  std::size_t listed_ = 0;
  std::size_t written_ = 0;
  std::size_t sheets_used_ = 0;
};

}  // namespace slidedb
