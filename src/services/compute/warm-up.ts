import { specOfNotation } from '../../core/roll-spec';
import { runJob } from './jobs';

/** A text for each method that is heavy enough for a thread. */
const TEXTS = [
  '200d12+20d6',
  '30d12!!kh6',
  '36d12dh12dl12',
  '(1d40)d12',
  '20d12*15d12',
  '1d200*1d150',
  '6d50/4d50',
  'matches(30d12)',
  'let @p=40d8; @p>=6; @p=1',
  'let @p=50d12; @p>=9; @p<=2',
];

const extras = { withOutcomes: true, withFractions: false, withMoments: true, questions: [] };

/** Code that has never run is several times slower, so the thread that is kept ready runs these first. */
export function warmUp(): void {
  for (const spec of TEXTS.map(specOfNotation)) {
    runJob({ name: 'odds', request: { spec, extras } });
    if (spec.notation.includes(';'))
      runJob({ name: 'results', request: { spec, withFractions: false } });
  }
}
