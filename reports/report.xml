<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="103" failures="0" errors="0" skipped="0">
  <testsuite name="wpg check" tests="99" failures="0" errors="0" skipped="0">
    <testcase classname="wpg check" name="objective-is-value (4, 7)"/>
    <testcase classname="wpg check" name="soft-bellman (8, 9)"/>
    <testcase classname="wpg check" name="tpi-contraction (10, 8.2(i))"/>
    <testcase classname="wpg check" name="tpi-fixed-point (10)"/>
    <testcase classname="wpg check" name="tstar-variational (11)"/>
    <testcase classname="wpg check" name="tstar-logsumexp (12, 13)"/>
    <testcase classname="wpg check" name="tstar-contraction (8.2)"/>
    <testcase classname="wpg check" name="tstar-monotone (8.2)"/>
    <testcase classname="wpg check" name="residual-is-kl (14, 23)"/>
    <testcase classname="wpg check" name="gap-contraction (24)"/>
    <testcase classname="wpg check" name="residual-lower (4.2.1)"/>
    <testcase classname="wpg check" name="objective-gap (46)"/>
    <testcase classname="wpg check" name="gibbs-admissible (8.2(iii))"/>
    <testcase classname="wpg check" name="optimal-gibbs (63, 8.2(iv))"/>
    <testcase classname="wpg check" name="optimal-dominates (8.2.1)"/>
    <testcase classname="wpg check" name="m0-bound (30)"/>
    <testcase classname="wpg check" name="rbar-identity (64)"/>
    <testcase classname="wpg check" name="rbar-range (65)"/>
    <testcase classname="wpg check" name="value-upper (8.3)"/>
    <testcase classname="wpg check" name="vstar-range (8.3)"/>
    <testcase classname="wpg check" name="v0-lower (8.3)"/>
    <testcase classname="wpg check" name="e0-upper (8.3)"/>
    <testcase classname="wpg check" name="occupancy-def (3)"/>
    <testcase classname="wpg check" name="occupancy-lower (3)"/>
    <testcase classname="wpg check" name="penalty-needed (4)"/>
    <testcase classname="wpg check" name="performance-difference (6.1)"/>
    <testcase classname="wpg check" name="first-variation (48)"/>
    <testcase classname="wpg check" name="transport-variation (47, 49, 50)"/>
    <testcase classname="wpg check" name="flow-forms (1, 15)"/>
    <testcase classname="wpg check" name="drift-formula (31, 8.2(ii))"/>
    <testcase classname="wpg check" name="gibbs-score (32)"/>
    <testcase classname="wpg check" name="gibbs-is-tilt (36)"/>
    <testcase classname="wpg check" name="tilt-bound (36)"/>
    <testcase classname="wpg check" name="dt-lsi (37)"/>
    <testcase classname="wpg check" name="drift-dissipative (38, 39, 8.2(ii))"/>
    <testcase classname="wpg check" name="drift-lipschitz (39, 8.2(ii))"/>
    <testcase classname="wpg check" name="additive-noise-grad (4.1)"/>
    <testcase classname="wpg check" name="additive-noise-constants (4.1)"/>
    <testcase classname="wpg check" name="ct-resolvent (18)"/>
    <testcase classname="wpg check" name="ct-monotone (19)"/>
    <testcase classname="wpg check" name="ct-value-upper (20)"/>
    <testcase classname="wpg check" name="ct-value-lower (21)"/>
    <testcase classname="wpg check" name="ct-q-envelope (22)"/>
    <testcase classname="wpg check" name="ct-vmax (section 3)"/>
    <testcase classname="wpg check" name="ct-lsi (section 3)"/>
    <testcase classname="wpg check" name="ct-rate (section 3)"/>
    <testcase classname="wpg check" name="ref40-bound ([40])"/>
    <testcase classname="wpg check" name="ref40-kappa ([40])"/>
    <testcase classname="wpg check" name="update-density (2, 16, 8.2(v))"/>
    <testcase classname="wpg check" name="interpolation-density (8.2(v))"/>
    <testcase classname="wpg check" name="interpolation-fp (9.2)"/>
    <testcase classname="wpg check" name="dt-resolvent (33)"/>
    <testcase classname="wpg check" name="gain-is-kl-drop (34)"/>
    <testcase classname="wpg check" name="kl-step (40)"/>
    <testcase classname="wpg check" name="gain-lower (41, 42)"/>
    <testcase classname="wpg check" name="chain-value-local (43.3)"/>
    <testcase classname="wpg check" name="chain-gap-local (43.4)"/>
    <testcase classname="wpg check" name="stable-value (55)"/>
    <testcase classname="wpg check" name="stable-moment (Prop. 4.1)"/>
    <testcase classname="wpg check" name="stable-drift-moment (Prop. 4.1)"/>
    <testcase classname="wpg check" name="stable-lipschitz (Prop. 4.1)"/>
    <testcase classname="wpg check" name="stable-lsi (Prop. 4.1)"/>
    <testcase classname="wpg check" name="stable-kl-ref (44, 57)"/>
    <testcase classname="wpg check" name="stable-kl-gibbs (45, 58)"/>
    <testcase classname="wpg check" name="step-feasible (59, 61)"/>
    <testcase classname="wpg check" name="delta-quadratic (56, 60)"/>
    <testcase classname="wpg check" name="moment-bound (66, 67)"/>
    <testcase classname="wpg check" name="bellman-pl (35)"/>
    <testcase classname="wpg check" name="chain-kl (43.1)"/>
    <testcase classname="wpg check" name="chain-gain (43.2)"/>
    <testcase classname="wpg check" name="chain-value (43.3)"/>
    <testcase classname="wpg check" name="chain-gap (43.4)"/>
    <testcase classname="wpg check" name="main-bound (46)"/>
    <testcase classname="wpg check" name="gaussian-normaliser (5)"/>
    <testcase classname="wpg check" name="gaussian-mgf (30)"/>
    <testcase classname="wpg check" name="entropy-moment (10.1)"/>
    <testcase classname="wpg check" name="holley-stroock (10.1)"/>
    <testcase classname="wpg check" name="smoothing-kl (96)"/>
    <testcase classname="wpg check" name="smoothing-kl-eta (97)"/>
    <testcase classname="wpg check" name="tilt-kl (98)"/>
    <testcase classname="wpg check" name="sharp-drift (S1)"/>
    <testcase classname="wpg check" name="sharp-lsi (S2)"/>
    <testcase classname="wpg check" name="sharp-moment (S3)"/>
    <testcase classname="wpg check" name="sharp-m0 (S3)"/>
    <testcase classname="wpg check" name="sharp-span (S4)"/>
    <testcase classname="wpg check" name="sharp-recursion (S4)"/>
    <testcase classname="wpg check" name="sharp-bound (S4)"/>
    <testcase classname="wpg check" name="sharp-ct-rate (S5)"/>
    <testcase classname="wpg check" name="gap-resolvent (S6)"/>
    <testcase classname="wpg check" name="residual-sandwich (S6)"/>
    <testcase classname="wpg check" name="second-order-step (C1)"/>
    <testcase classname="wpg check" name="step-toward-optimum (C1)"/>
    <testcase classname="wpg check" name="second-order-bound (C1)"/>
    <testcase classname="wpg check" name="fourth-moment (C1)"/>
    <testcase classname="wpg check" name="optimum-enclosed (C2)"/>
    <testcase classname="wpg check" name="box-constants (C2)"/>
    <testcase classname="wpg check" name="computed-lsi (C3)"/>
    <testcase classname="wpg check" name="envelope (C4)"/>
    <testcase classname="wpg check" name="checkpoint (C5)"/>
  </testsuite>
  <testsuite name="wpg run" tests="1" failures="0" errors="0" skipped="0">
    <testcase classname="wpg run" name="WPG at eta = 0.1425, 70 steps (time 9.977)"/>
  </testsuite>
  <testsuite name="wpg audit" tests="1" failures="0" errors="0" skipped="0">
    <testcase classname="wpg audit" name="Audit of fixtures/problems/machine.yaml"/>
  </testsuite>
  <testsuite name="wpg tighten" tests="1" failures="0" errors="0" skipped="0">
    <testcase classname="wpg tighten" name="Tightness of the bounds"/>
  </testsuite>
  <testsuite name="wpg mutants" tests="1" failures="0" errors="0" skipped="0">
    <testcase classname="wpg mutants" name="Mutation tests"/>
  </testsuite>
</testsuites>

<!-- Written by wpg report. -->
