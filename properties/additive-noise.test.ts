import { describe } from 'vitest';
import { NOISE_CLAIMS } from '../src/claims/paper/noise.js';
import { itHolds } from './suite.js';

describe('the additive-noise example', () => itHolds(NOISE_CLAIMS));
