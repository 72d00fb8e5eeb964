export * from './core';
export { Bag, type BagItem, type NewBagItem } from './models/bag';
export { DiceFactory, DiceFactory as Factory } from './models/dice-factory';
export { DiceRoller } from './models/dice-roller';
export { Die } from './models/die';
