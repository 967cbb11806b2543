<!-- The four-valued model of XChek's manual -->
<!--
  An XML model lists its states and transitions. Each proposition in a state, and each transition,
  has a value of the algebra. Here that is 2x2, with one letter for each of two viewpoints: TF is
  true for the first and false for the second. The properties are in manual.ctl.
-->
<gxl xmlns:xbel="www.cs.toronto.edu/xbel" xmlns:xlink="xlink">
  <graph ID="manual" edgemode="directed">
    <xbel:logic xlink:type="simple" xlink:href="4val-logic.xml"/>

    <node ID="s0" xbel:initial="true">
      <attr type="prop" name="p" value="TT"/>
      <attr type="prop" name="q" value="TF"/>
      <attr type="prop" name="r" value="FF"/>
    </node>
    <node ID="s1">
      <attr type="prop" name="p" value="FT"/>
      <attr type="prop" name="q" value="TT"/>
      <attr type="prop" name="r" value="FF"/>
    </node>
    <node ID="s2">
      <attr type="prop" name="p" value="TF"/>
      <attr type="prop" name="q" value="FT"/>
      <attr type="prop" name="r" value="TF"/>
    </node>

    <!-- A transition that is not listed has the value FF. -->
    <edge from="s0" to="s1"><attr name="weight" value="TT"/></edge>
    <edge from="s0" to="s2"><attr name="weight" value="TF"/></edge>
    <edge from="s1" to="s1"><attr name="weight" value="TT"/></edge>
    <edge from="s2" to="s0"><attr name="weight" value="TT"/></edge>
    <edge from="s2" to="s1"><attr name="weight" value="TF"/></edge>
  </graph>
</gxl>
