import { specOfNotation } from '../../core/roll-spec';
import { runJob } from './jobs';

/** A text for each method that is heavy enough for a thread. */
const TEXTS = [
  '200d12+20d6',
  '30d12!!kh6',
  '36d12dh12dl12',
  '(1d40)d12',
  '20d12*15d12+1d200*1d150/7',
  'matches(30d12)',
  'let @p=36d8; @p>=6; @p=1',
];

const extras = { withOutcomes: true, withFractions: false, withMoments: true, questions: [] };

/** Code that has never run is several times slower, so the thread that is kept ready runs these first. */
export function warmUp(): void {
  for (const spec of TEXTS.map(specOfNotation)) {
    runJob({ name: 'odds', request: { spec, extras } });
    runJob({ name: 'results', request: { spec, withFractions: false } });
  }
}
