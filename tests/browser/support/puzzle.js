/** A Sudoku with a known solution and three blanks, at the start of its first row. */

export const SOLUTION =
  "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
export const GRID = `...${SOLUTION.slice(3)}`;
