import { describe } from 'vitest';
import { TOOL_CLAIMS } from '../src/claims/paper/tools.js';
import { itHolds } from './suite.js';

describe('Gaussian integrals, smoothing and bounded perturbations', () => itHolds(TOOL_CLAIMS));
