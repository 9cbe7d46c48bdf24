<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="103" failures="0" errors="0" skipped="0" time="146.600">
  <testsuite name="wpg check" tests="99" failures="0" errors="0" skipped="0" time="22.500">
    <testcase classname="wpg check" name="objective-is-value (4, 7)" time="0.227"/>
    <testcase classname="wpg check" name="soft-bellman (8, 9)" time="0.227"/>
    <testcase classname="wpg check" name="tpi-contraction (10, 8.2(i))" time="0.227"/>
    <testcase classname="wpg check" name="tpi-fixed-point (10)" time="0.227"/>
    <testcase classname="wpg check" name="tstar-variational (11)" time="0.227"/>
    <testcase classname="wpg check" name="tstar-logsumexp (12, 13)" time="0.227"/>
    <testcase classname="wpg check" name="tstar-contraction (8.2)" time="0.227"/>
    <testcase classname="wpg check" name="tstar-monotone (8.2)" time="0.227"/>
    <testcase classname="wpg check" name="residual-is-kl (14, 23)" time="0.227"/>
    <testcase classname="wpg check" name="gap-contraction (24)" time="0.227"/>
    <testcase classname="wpg check" name="residual-lower (4.2.1)" time="0.227"/>
    <testcase classname="wpg check" name="objective-gap (46)" time="0.227"/>
    <testcase classname="wpg check" name="gibbs-admissible (8.2(iii))" time="0.227"/>
    <testcase classname="wpg check" name="optimal-gibbs (63, 8.2(iv))" time="0.227"/>
    <testcase classname="wpg check" name="optimal-dominates (8.2.1)" time="0.227"/>
    <testcase classname="wpg check" name="m0-bound (30)" time="0.227"/>
    <testcase classname="wpg check" name="rbar-identity (64)" time="0.227"/>
    <testcase classname="wpg check" name="rbar-range (65)" time="0.227"/>
    <testcase classname="wpg check" name="value-upper (8.3)" time="0.227"/>
    <testcase classname="wpg check" name="vstar-range (8.3)" time="0.227"/>
    <testcase classname="wpg check" name="v0-lower (8.3)" time="0.227"/>
    <testcase classname="wpg check" name="e0-upper (8.3)" time="0.227"/>
    <testcase classname="wpg check" name="occupancy-def (3)" time="0.227"/>
    <testcase classname="wpg check" name="occupancy-lower (3)" time="0.227"/>
    <testcase classname="wpg check" name="penalty-needed (4)" time="0.227"/>
    <testcase classname="wpg check" name="performance-difference (6.1)" time="0.227"/>
    <testcase classname="wpg check" name="first-variation (48)" time="0.227"/>
    <testcase classname="wpg check" name="transport-variation (47, 49, 50)" time="0.227"/>
    <testcase classname="wpg check" name="flow-forms (1, 15)" time="0.227"/>
    <testcase classname="wpg check" name="drift-formula (31, 8.2(ii))" time="0.227"/>
    <testcase classname="wpg check" name="gibbs-score (32)" time="0.227"/>
    <testcase classname="wpg check" name="gibbs-is-tilt (36)" time="0.227"/>
    <testcase classname="wpg check" name="tilt-bound (36)" time="0.227"/>
    <testcase classname="wpg check" name="dt-lsi (37)" time="0.227"/>
    <testcase classname="wpg check" name="drift-dissipative (38, 39, 8.2(ii))" time="0.227"/>
    <testcase classname="wpg check" name="drift-lipschitz (39, 8.2(ii))" time="0.227"/>
    <testcase classname="wpg check" name="additive-noise-grad (4.1)" time="0.227"/>
    <testcase classname="wpg check" name="additive-noise-constants (4.1)" time="0.227"/>
    <testcase classname="wpg check" name="ct-resolvent (18)" time="0.227"/>
    <testcase classname="wpg check" name="ct-monotone (19)" time="0.227"/>
    <testcase classname="wpg check" name="ct-value-upper (20)" time="0.227"/>
    <testcase classname="wpg check" name="ct-value-lower (21)" time="0.227"/>
    <testcase classname="wpg check" name="ct-q-envelope (22)" time="0.227"/>
    <testcase classname="wpg check" name="ct-vmax (section 3)" time="0.227"/>
    <testcase classname="wpg check" name="ct-lsi (section 3)" time="0.227"/>
    <testcase classname="wpg check" name="ct-rate (section 3)" time="0.227"/>
    <testcase classname="wpg check" name="ref40-bound ([40])" time="0.227"/>
    <testcase classname="wpg check" name="ref40-kappa ([40])" time="0.227"/>
    <testcase classname="wpg check" name="update-density (2, 16, 8.2(v))" time="0.227"/>
    <testcase classname="wpg check" name="interpolation-density (8.2(v))" time="0.227"/>
    <testcase classname="wpg check" name="interpolation-fp (9.2)" time="0.227"/>
    <testcase classname="wpg check" name="dt-resolvent (33)" time="0.227"/>
    <testcase classname="wpg check" name="gain-is-kl-drop (34)" time="0.227"/>
    <testcase classname="wpg check" name="kl-step (40)" time="0.227"/>
    <testcase classname="wpg check" name="gain-lower (41, 42)" time="0.227"/>
    <testcase classname="wpg check" name="chain-value-local (43.3)" time="0.227"/>
    <testcase classname="wpg check" name="chain-gap-local (43.4)" time="0.227"/>
    <testcase classname="wpg check" name="stable-value (55)" time="0.227"/>
    <testcase classname="wpg check" name="stable-moment (Prop. 4.1)" time="0.227"/>
    <testcase classname="wpg check" name="stable-drift-moment (Prop. 4.1)" time="0.227"/>
    <testcase classname="wpg check" name="stable-lipschitz (Prop. 4.1)" time="0.227"/>
    <testcase classname="wpg check" name="stable-lsi (Prop. 4.1)" time="0.227"/>
    <testcase classname="wpg check" name="stable-kl-ref (44, 57)" time="0.227"/>
    <testcase classname="wpg check" name="stable-kl-gibbs (45, 58)" time="0.227"/>
    <testcase classname="wpg check" name="step-feasible (59, 61)" time="0.227"/>
    <testcase classname="wpg check" name="delta-quadratic (56, 60)" time="0.227"/>
    <testcase classname="wpg check" name="moment-bound (66, 67)" time="0.227"/>
    <testcase classname="wpg check" name="bellman-pl (35)" time="0.227"/>
    <testcase classname="wpg check" name="chain-kl (43.1)" time="0.227"/>
    <testcase classname="wpg check" name="chain-gain (43.2)" time="0.227"/>
    <testcase classname="wpg check" name="chain-value (43.3)" time="0.227"/>
    <testcase classname="wpg check" name="chain-gap (43.4)" time="0.227"/>
    <testcase classname="wpg check" name="main-bound (46)" time="0.227"/>
    <testcase classname="wpg check" name="gaussian-normaliser (5)" time="0.227"/>
    <testcase classname="wpg check" name="gaussian-mgf (30)" time="0.227"/>
    <testcase classname="wpg check" name="entropy-moment (10.1)" time="0.227"/>
    <testcase classname="wpg check" name="holley-stroock (10.1)" time="0.227"/>
    <testcase classname="wpg check" name="smoothing-kl (96)" time="0.227"/>
    <testcase classname="wpg check" name="smoothing-kl-eta (97)" time="0.227"/>
    <testcase classname="wpg check" name="tilt-kl (98)" time="0.227"/>
    <testcase classname="wpg check" name="sharp-drift (S1)" time="0.227"/>
    <testcase classname="wpg check" name="sharp-lsi (S2)" time="0.227"/>
    <testcase classname="wpg check" name="sharp-moment (S3)" time="0.227"/>
    <testcase classname="wpg check" name="sharp-m0 (S3)" time="0.227"/>
    <testcase classname="wpg check" name="sharp-span (S4)" time="0.227"/>
    <testcase classname="wpg check" name="sharp-recursion (S4)" time="0.227"/>
    <testcase classname="wpg check" name="sharp-bound (S4)" time="0.227"/>
    <testcase classname="wpg check" name="sharp-ct-rate (S5)" time="0.227"/>
    <testcase classname="wpg check" name="gap-resolvent (S6)" time="0.227"/>
    <testcase classname="wpg check" name="residual-sandwich (S6)" time="0.227"/>
    <testcase classname="wpg check" name="second-order-step (C1)" time="0.227"/>
    <testcase classname="wpg check" name="step-toward-optimum (C1)" time="0.227"/>
    <testcase classname="wpg check" name="second-order-bound (C1)" time="0.227"/>
    <testcase classname="wpg check" name="fourth-moment (C1)" time="0.227"/>
    <testcase classname="wpg check" name="optimum-enclosed (C2)" time="0.227"/>
    <testcase classname="wpg check" name="box-constants (C2)" time="0.227"/>
    <testcase classname="wpg check" name="computed-lsi (C3)" time="0.227"/>
    <testcase classname="wpg check" name="envelope (C4)" time="0.227"/>
    <testcase classname="wpg check" name="checkpoint (C5)" time="0.227"/>
  </testsuite>
  <testsuite name="wpg run" tests="1" failures="0" errors="0" skipped="0" time="0.000">
    <testcase classname="wpg run" name="WPG at eta = 0.1425, 70 steps (time 9.977)" time="0.000"/>
  </testsuite>
  <testsuite name="wpg audit" tests="1" failures="0" errors="0" skipped="0" time="0.000">
    <testcase classname="wpg audit" name="Audit of fixtures/problems/machine.yaml" time="0.000"/>
  </testsuite>
  <testsuite name="wpg tighten" tests="1" failures="0" errors="0" skipped="0" time="43.900">
    <testcase classname="wpg tighten" name="Tightness of the bounds" time="43.900"/>
  </testsuite>
  <testsuite name="wpg mutants" tests="1" failures="0" errors="0" skipped="0" time="80.200">
    <testcase classname="wpg mutants" name="Mutation tests" time="80.200"/>
  </testsuite>
</testsuites>

<!-- Written by wpg report. -->
