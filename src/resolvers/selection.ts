export { oddsExtrasOf } from './odds-extras';
