import type { Attributes } from '../attributes';
import type { Formula } from '../syntax/tree';

/** All that the pipeline knows of another tool's notation. */
export interface DialectReader {
  /**
   * What a text means to the tool, or a DiceError where our notation cannot say that. The tree needs
   * no brackets for precedence, and need not be possible or within the limits: that is checked next.
   */
  read(text: string, attributes: Attributes): Translation;
}

export interface Translation extends Formula {
  /** Text that the tool shows and does not roll, where that is not the comment. */
  words?: string;
}
