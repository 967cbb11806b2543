<!-- Six values: a two-valued view beside a three-valued one -->
<!--
  The first part is what a test showed, pass or fail. The second is what a reviewer thinks: yes,
  unsure or no. Each `above` edge puts `from` directly above `to`, and each `neg` edge says that
  `to` is the negation of `from`.
-->
<gxl>
  <graph ID="confidence" edgemode="directed">
    <node ID="pass_yes"/>
    <node ID="pass_unsure"/>
    <node ID="pass_no"/>
    <node ID="fail_yes"/>
    <node ID="fail_unsure"/>
    <node ID="fail_no"/>

    <edge from="pass_yes" to="pass_unsure"><type value="above"/></edge>
    <edge from="pass_unsure" to="pass_no"><type value="above"/></edge>
    <edge from="fail_yes" to="fail_unsure"><type value="above"/></edge>
    <edge from="fail_unsure" to="fail_no"><type value="above"/></edge>
    <edge from="pass_yes" to="fail_yes"><type value="above"/></edge>
    <edge from="pass_unsure" to="fail_unsure"><type value="above"/></edge>
    <edge from="pass_no" to="fail_no"><type value="above"/></edge>

    <edge from="pass_yes" to="fail_no"><type value="neg"/></edge>
    <edge from="fail_no" to="pass_yes"><type value="neg"/></edge>
    <edge from="pass_unsure" to="fail_unsure"><type value="neg"/></edge>
    <edge from="fail_unsure" to="pass_unsure"><type value="neg"/></edge>
    <edge from="pass_no" to="fail_yes"><type value="neg"/></edge>
    <edge from="fail_yes" to="pass_no"><type value="neg"/></edge>
  </graph>
</gxl>
