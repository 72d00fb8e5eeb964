/** What it took to make a roll, as the pacer counts. Its breakdown has every die and every term. */
export const costOfRoll = ({ notation, breakdown }: { notation: string; breakdown: string }) =>
  notation.length * 4 + breakdown.length;
